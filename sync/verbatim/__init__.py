"""What is no prose and is compared too: blocks of code, and the targets of links."""
