"""What a project keeps between runs: its settings, baseline, glossary and cache."""
