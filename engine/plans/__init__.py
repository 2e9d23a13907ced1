"""Scripts that play a side by tasks, as a person would. Levels are measured by them."""

from engine.plans.careful import CarefulPlan
from engine.plans.recipe import Recipe
from engine.plans.script import Script

__all__ = ["CarefulPlan", "Recipe", "Script"]
