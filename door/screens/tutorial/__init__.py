"""The tutorial: short lessons on the real engine and the real screens."""
