"""The chance after each play of a hand that has been dealt."""
