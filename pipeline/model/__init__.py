"""The frozen values through which the stages meet, and their JSON."""
