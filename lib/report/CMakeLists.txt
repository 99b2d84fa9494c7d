fxgate_layer(report PUBLIC fx_gate )

# The files of pages/web/ become one page.
file(GLOB scripts CONFIGURE_DEPENDS pages/web/*.js)
list(FILTER scripts EXCLUDE REGEX "/main\\.js$")
list(APPEND scripts ${CMAKE_CURRENT_SOURCE_DIR}/pages/web/main.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pages/web/page.html pages/web/page.css ${scripts})

set(script "")
foreach(file IN LISTS scripts)
  file(READ ${file} text)
  string(APPEND script "${text}")
endforeach()
file(READ pages/web/page.css style)
file(READ pages/web/page.html page)
string(REPLACE "{{style}}" "${style}" page "${page}")
string(REPLACE "{{script}}" "${script}" page "${page}")
fxgate_embed(fx_report page_template "${page}")
