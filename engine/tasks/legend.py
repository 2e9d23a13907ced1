from engine.legend import legend_of

__all__ = ["legend_of"]
