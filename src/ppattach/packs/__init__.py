"""What is known of a language: its profile and its trained pack."""
