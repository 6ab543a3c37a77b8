"""NetBID2: drivers whose activity differs between groups, although their expression may not."""
