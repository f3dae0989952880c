title: Bayesian Statistics and Machine Learning
author: the lecturekit authors
copyright: "2027"

repository:
  url: ""  # this project's address on GitHub; it turns on the Colab and Binder buttons

exclude_patterns: [".*", "**/.ipynb_checkpoints", "book/_ext", "book/_static"]

execute:
  execute_notebooks: force
  timeout: 120
  stderr_output: severe  # a warning from a cell fails the build, and never reaches a page

parse:
  myst_enable_extensions: [dollarmath]

sphinx:
  extra_extensions: [sphinxcontrib.katex, sphinx.ext.autodoc, sphinx.ext.napoleon]
  local_extensions:
    course_site: book/_ext
  config:
    include_patterns: ["book/*.ipynb", "book/*.md"]
    language: en
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_merge_streams: true
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show the code that draws this
    nb_code_prompt_hide: Hide the code that draws this
    autodoc_typehints: none
    autodoc_member_order: groupwise
    napoleon_use_ivar: true
    napoleon_attr_annotations: false
    katex_css_path: katex/katex.min.css
    html_static_path: [book/_static]
    html_css_files: [course.css]
    html_js_files: [page.js, exercises.js]
    html_context: {default_mode: auto}
    html_use_index: false
    html_domain_indices: false
    html_favicon: book/_static/favicon.svg
    html_theme_options:
      navbar_persistent: []  # with the default, the contents button does nothing on a phone
      home_page_in_toc: true
      use_download_button: true
      use_fullscreen_button: false
      search_bar_text: Search the course
      extra_footer: Text under CC BY 4.0. Code under the MIT licence.
