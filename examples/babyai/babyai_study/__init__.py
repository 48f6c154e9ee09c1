"""Profile, select, train and measure on the BabyAI levels, through EnvCurator's public interfaces."""
