"""Card database, deck builder and match simulator for Future Card Buddyfight."""
