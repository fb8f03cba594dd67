"""What a composition is made of. Plain numpy; imports no other part of Bauform."""
