bool ready
float32 temperature
