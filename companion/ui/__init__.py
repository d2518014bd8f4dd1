"""The screens. Each describes a page of marks and controls; only `display` loads Kivy."""
