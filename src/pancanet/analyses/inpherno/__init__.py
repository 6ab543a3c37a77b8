"""The pan-cancer study of InPheRNo (Emad and Sinha, 2021)."""
