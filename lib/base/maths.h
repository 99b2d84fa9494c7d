#pragma once

/// Functions of doubles whose last bit the C standard leaves to each library. These use only operations that
/// IEEE 754 fixes, so every build gets the same bits. They work with about 100 bits and round once, which
/// takes microseconds; particles use sim/trig.h.
namespace fx::maths {

/// In radians. Past 2^40 they are no longer accurate, but still the same everywhere.
double sin(double angle);
double cos(double angle);

/// As in C, signed zeros included.
double atan2(double y, double x);
/// For -1 to 1.
double asin(double sine);

/// For a finite exponent, and a base that is not negative.
double pow(double base, double exponent);
double expm1(double x);

/// For 0 and above. It is found as 1 - erf, so beyond 5 it is accurate only to 1e-29.
double erfc(double x);

}  // namespace fx::maths
