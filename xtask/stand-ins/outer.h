// Beside the shader, and not beside the file that includes it.
