//! What a front end shows: tables, diagrams and numbers as text.
