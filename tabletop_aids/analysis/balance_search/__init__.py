"""The search behind `balance`: what may change, playing candidates, and predicting better ones."""
