<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- AppStream wants a reversed domain name, and the project has no domain. -->
  <id>local.vkdyno.vkdyno</id>
  <name>vkdyno</name>
  <summary>Check, time, monitor and tune Vulkan compute shaders</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND GPL-3.0-only</project_license>
  <developer_name>The vkdyno authors</developer_name>
  <description>
    <p>
      A dynamometer for Vulkan compute shaders. Give it GLSL, HLSL or SPIR-V as you wrote it, and it says whether
      the shader is right, how fast it is, how far from the hardware's limit and why, which parameters are best on
      this GPU, and whether it got slower.
    </p>
    <p>The command vkdyno-cli does the same without a display.</p>
  </description>
  <launchable type="desktop-id">vkdyno.desktop</launchable>
  <provides>
    <binary>vkdyno</binary>
    <binary>vkdyno-cli</binary>
    <mediatype>application/x-vkdyno-session</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
