"""Rulings and amendments: made by the referee, or by all sides in agreement."""
