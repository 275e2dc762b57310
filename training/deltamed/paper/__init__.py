"""The paper's DeltaMed: a vision-language model that writes the difference report."""
