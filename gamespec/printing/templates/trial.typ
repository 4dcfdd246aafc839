// One picture alone, to see whether it can be drawn.

#image(sys.inputs.file, width: 5cm)
