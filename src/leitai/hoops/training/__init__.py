"""Training the `ppo` and `bc` agents. Only this package needs PyTorch."""
