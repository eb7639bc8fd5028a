name: Office Escape
source: After the Code Golf Stack Exchange challenge "Office Escape"
validation: custom
