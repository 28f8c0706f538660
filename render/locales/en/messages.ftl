## Gpu

no-adapter = no graphics adapter was found. Install or update your graphics driver; on Linux with no GPU, install Mesa's software Vulkan (on Debian: apt install mesa-vulkan-drivers libvulkan1)
adapter-unusable = the graphics adapter "{ $adapter }" cannot be used: { $cause }
picture-size-undrawable = a picture of { $width }x{ $height } cannot be drawn: each side must be from 1 to { $most } pixels
buffer-too-large = { $what } needs { $needed } MB in one buffer, and the graphics adapter allows { $most } MB
adapter-failed = the graphics adapter failed: { $cause }
adapter-stopped = it stopped unexpectedly
target-unusable = the target texture cannot be drawn on: { $detail }
adapter-is-opengl = OpenGL cannot be relied on for compute shaders
adapter-limit-too-low = its { $limit } is { $actual }, and { $needed } is needed

## Passes

buffer-lut = the LUT
buffer-geometry = the scene's geometry
buffer-joints = the scene's joints
