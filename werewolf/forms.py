from django.forms.renderers import TemplatesSetting


class ThemeRenderer(TemplatesSetting):
    form_template_name = "theme/forms/form.html"
    field_template_name = "theme/forms/field.html"
