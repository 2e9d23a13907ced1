"""The daily fort: each day has one idea, and its fort is chosen by playing candidates."""
