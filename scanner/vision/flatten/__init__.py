"""A sheet as seen from straight above, in even light."""
