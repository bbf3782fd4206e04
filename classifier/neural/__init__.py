"""The entailment model."""
