"""What is built on listing and resolving: threats, symmetry and the step-by-step builder."""
