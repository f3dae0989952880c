"""Scripts for the authors of the course."""
