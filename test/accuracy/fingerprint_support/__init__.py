"""The parts of fingerprints.py."""
