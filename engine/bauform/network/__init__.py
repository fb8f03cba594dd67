"""Neural Primitive Assembly, once trained: the model file and prediction. It needs no torch."""
