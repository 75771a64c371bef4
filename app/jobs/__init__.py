"""Computing runs for viewers: the hub, the scheduler, slices and the frame store."""
