"""The phones' page and its server. They hold no rules, and load only when phones are wanted."""
