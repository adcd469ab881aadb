"""Spruance Leader, a solitaire campaign game (rulebook V2.0d)."""
