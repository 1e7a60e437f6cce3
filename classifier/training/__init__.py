"""What training any model takes: settings, the loop, tuning and export."""
