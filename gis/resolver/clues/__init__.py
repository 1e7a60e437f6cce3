"""What an address's words and postcode may stand for."""
