"""What tests stand on: a clock to drive, a door without SSH, and real servers and clients."""
