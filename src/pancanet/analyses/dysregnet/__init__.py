"""DysRegNet, SSN and LIONESS on each cohort, and the paper that compares them."""
