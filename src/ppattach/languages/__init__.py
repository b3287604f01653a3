"""Language profiles and the packs that lie beside them."""
