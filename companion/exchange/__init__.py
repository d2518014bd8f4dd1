"""Plays to and from elsewhere: records, BG Stats, the spreadsheet and the USB backup."""
