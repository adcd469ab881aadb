"""An order set as the referee takes it: checked whole, with the requests among its lines."""
