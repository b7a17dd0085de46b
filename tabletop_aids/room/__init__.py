"""A game with its people and bots: who may see and do what. Every front end draws its frames."""
