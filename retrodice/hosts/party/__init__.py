"""A game on the big screen, with phones as its buzzers. docs/party.md is its manual."""
