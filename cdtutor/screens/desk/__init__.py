"""An editable table with its history and results. The tutor and the lessons each hold one."""
