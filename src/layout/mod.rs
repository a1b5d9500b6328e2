//! Geometry, in CSS pixels with y growing downwards.
