"""What a class works on: lessons, exercises, practice and worksheets."""
