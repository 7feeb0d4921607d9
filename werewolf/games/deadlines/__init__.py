"""Setting deadlines, reminding of them, and closing the steps that are due."""
