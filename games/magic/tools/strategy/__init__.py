"""Rules of thumb for playing Magic. Cards are valued by their parsed abilities, in units of about one mana."""
