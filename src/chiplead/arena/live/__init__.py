"""An arena bot in a live room, which it reaches over HTTP as any other program would."""
