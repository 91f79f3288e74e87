"""Rules of thumb for playing the Naruto CCG."""
