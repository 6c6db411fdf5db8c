<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-vkdyno-session">
    <comment>vkdyno session</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="vkdyno"/>
    <glob pattern="*.vkdyno"/>
    <!-- Above the 50 of any SQLite database. At 68 is its application_id. -->
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="big32" offset="68" value="0x766b6479"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
