"""The pieces of scripts/check-gpu."""
