"""Who changed what: the part of the journal that people and keys answer for."""
