"""What the browser table and the printed prototype share: the pictures, the rulebook and the score sheet."""
