"""Who is on, who wants to fight whom, and what they say. It knows nothing of screens."""
